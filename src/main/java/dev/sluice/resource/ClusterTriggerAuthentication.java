package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;

@JsonClassDescription("Says where the credentials of triggers in any namespace come from.")
@Group(KedaResource.GROUP)
@Version(KedaResource.VERSION)
@Plural("clustertriggerauthentications")
@ShortNames({"cta", "clustertriggerauth"})
@AdditionalPrinterColumn(name = "PodIdentity", jsonPath = ".spec.podIdentity.provider")
@AdditionalPrinterColumn(name = "Secret", jsonPath = ".spec.secretTargetRef[*].name")
@AdditionalPrinterColumn(name = "Env", jsonPath = ".spec.env[*].name")
@AdditionalPrinterColumn(name = "FilePath", jsonPath = ".spec.filePath")
@AdditionalPrinterColumn(name = "VaultAddress", jsonPath = ".spec.hashiCorpVault.address")
@AdditionalPrinterColumn(name = "ScaledObjects", jsonPath = ".status.scaledobjects", priority = 1)
@AdditionalPrinterColumn(name = "ScaledJobs", jsonPath = ".status.scaledjobs", priority = 1)
public final class ClusterTriggerAuthentication extends KedaResource<AuthenticationSpec, AuthenticationStatus> {}

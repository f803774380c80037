---
# Generated from dev.sluice.resource.ClusterTriggerAuthentication. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clustertriggerauthentications.keda.sh
spec:
  group: keda.sh
  names:
    kind: ClusterTriggerAuthentication
    plural: clustertriggerauthentications
    shortNames:
    - cta
    - clustertriggerauth
    singular: clustertriggerauthentication
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.podIdentity.provider
      name: PodIdentity
      priority: 0
      type: string
    - jsonPath: .spec.secretTargetRef[*].name
      name: Secret
      priority: 0
      type: string
    - jsonPath: .spec.env[*].name
      name: Env
      priority: 0
      type: string
    - jsonPath: .spec.filePath
      name: FilePath
      priority: 0
      type: string
    - jsonPath: .spec.hashiCorpVault.address
      name: VaultAddress
      priority: 0
      type: string
    - jsonPath: .status.scaledobjects
      name: ScaledObjects
      priority: 1
      type: string
    - jsonPath: .status.scaledjobs
      name: ScaledJobs
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Says where the credentials of triggers in any namespace come from.
        properties:
          spec:
            description: What the author wants.
            properties:
              awsSecretManager:
                description: Parameters from AWS Secrets Manager.
                properties:
                  credentials:
                    description: An access key to log in with.
                    properties:
                      accessKey:
                        description: The access key's ID.
                        properties:
                          valueFrom:
                            description: Where the value is kept.
                            properties:
                              secretKeyRef:
                                description: A key of a Secret.
                                properties:
                                  key:
                                    description: The key in it.
                                    type: string
                                  name:
                                    description: The Secret's name.
                                    type: string
                                required:
                                - key
                                - name
                                type: object
                            required:
                            - secretKeyRef
                            type: object
                        required:
                        - valueFrom
                        type: object
                      accessSecretKey:
                        description: The secret access key.
                        properties:
                          valueFrom:
                            description: Where the value is kept.
                            properties:
                              secretKeyRef:
                                description: A key of a Secret.
                                properties:
                                  key:
                                    description: The key in it.
                                    type: string
                                  name:
                                    description: The Secret's name.
                                    type: string
                                required:
                                - key
                                - name
                                type: object
                            required:
                            - secretKeyRef
                            type: object
                        required:
                        - valueFrom
                        type: object
                      accessToken:
                        description: The session token, for a temporary key.
                        properties:
                          valueFrom:
                            description: Where the value is kept.
                            properties:
                              secretKeyRef:
                                description: A key of a Secret.
                                properties:
                                  key:
                                    description: The key in it.
                                    type: string
                                  name:
                                    description: The Secret's name.
                                    type: string
                                required:
                                - key
                                - name
                                type: object
                            required:
                            - secretKeyRef
                            type: object
                        required:
                        - valueFrom
                        type: object
                    required:
                    - accessKey
                    - accessSecretKey
                    type: object
                  podIdentity:
                    description: An identity to log in with, in place of credentials.
                    properties:
                      externalID:
                        description: 'AWS: the external ID that the role demands.'
                        type: string
                      identityAuthorityHost:
                        description: 'Azure: the authority that issues its tokens.'
                        type: string
                      identityId:
                        description: 'Azure: the client ID to act as, in place of Sluice''s own.'
                        type: string
                      identityOwner:
                        description: 'AWS: use the autoscaler''s own role (keda, the default) or that of the workload''s service
                          account.'
                        enum:
                        - keda
                        - workload
                        type: string
                      identityTenantId:
                        description: 'Azure: the tenant of that client.'
                        type: string
                      provider:
                        description: The cloud whose identity is used.
                        enum:
                        - none
                        - aws
                        - aws-eks
                        - azure-workload
                        - gcp
                        type: string
                      roleArn:
                        description: 'AWS: the role to assume.'
                        type: string
                    required:
                    - provider
                    type: object
                    x-kubernetes-validations:
                    - message: 'identityId and identityTenantId cannot be empty: leave them out to use the defaults'
                      rule: self.provider != 'azure-workload' || ((!has(self.identityId) || self.identityId != '') && (!has(self.identityTenantId)
                        || self.identityTenantId != ''))
                    - message: identityAuthorityHost needs identityTenantId
                      rule: self.provider != 'azure-workload' || !has(self.identityAuthorityHost) || self.identityAuthorityHost
                        == '' || has(self.identityTenantId)
                    - message: roleArn cannot be set when identityOwner is workload
                      rule: self.provider != 'aws' || !has(self.roleArn) || self.roleArn == '' || !has(self.identityOwner)
                        || self.identityOwner != 'workload'
                    - message: externalID needs roleArn
                      rule: self.provider != 'aws' || !has(self.externalID) || self.externalID == '' || (has(self.roleArn)
                        && self.roleArn != '')
                  region:
                    description: The region that holds the secrets.
                    type: string
                  secrets:
                    description: The values to fetch.
                    items:
                      properties:
                        name:
                          description: The secret's name or ARN.
                          type: string
                        parameter:
                          description: The trigger parameter to set.
                          type: string
                        secretKey:
                          description: The key to take, when the secret is a JSON object.
                          type: string
                        versionId:
                          description: The version, by ID.
                          type: string
                        versionStage:
                          description: The version, by staging label.
                          type: string
                      required:
                      - name
                      - parameter
                      type: object
                    minItems: 1
                    type: array
                required:
                - secrets
                type: object
              azureKeyVault:
                description: Parameters from Azure Key Vault.
                properties:
                  cloud:
                    description: The Azure cloud, if it is not the public one.
                    properties:
                      activeDirectoryEndpoint:
                        description: 'For Private: the authority that issues them.'
                        type: string
                      keyVaultResourceURL:
                        description: 'For Private: the resource that tokens are asked for.'
                        type: string
                      type:
                        description: The cloud's name, or Private.
                        type: string
                    required:
                    - type
                    type: object
                  credentials:
                    description: A service principal to log in as.
                    properties:
                      clientId:
                        description: The principal's client ID.
                        type: string
                      clientSecret:
                        description: Its secret.
                        properties:
                          valueFrom:
                            description: Where the value is kept.
                            properties:
                              secretKeyRef:
                                description: A key of a Secret.
                                properties:
                                  key:
                                    description: The key in it.
                                    type: string
                                  name:
                                    description: The Secret's name.
                                    type: string
                                required:
                                - key
                                - name
                                type: object
                            required:
                            - secretKeyRef
                            type: object
                        required:
                        - valueFrom
                        type: object
                      tenantId:
                        description: Its tenant.
                        type: string
                    required:
                    - clientId
                    - clientSecret
                    - tenantId
                    type: object
                  podIdentity:
                    description: An identity to log in with, in place of credentials.
                    properties:
                      externalID:
                        description: 'AWS: the external ID that the role demands.'
                        type: string
                      identityAuthorityHost:
                        description: 'Azure: the authority that issues its tokens.'
                        type: string
                      identityId:
                        description: 'Azure: the client ID to act as, in place of Sluice''s own.'
                        type: string
                      identityOwner:
                        description: 'AWS: use the autoscaler''s own role (keda, the default) or that of the workload''s service
                          account.'
                        enum:
                        - keda
                        - workload
                        type: string
                      identityTenantId:
                        description: 'Azure: the tenant of that client.'
                        type: string
                      provider:
                        description: The cloud whose identity is used.
                        enum:
                        - none
                        - aws
                        - aws-eks
                        - azure-workload
                        - gcp
                        type: string
                      roleArn:
                        description: 'AWS: the role to assume.'
                        type: string
                    required:
                    - provider
                    type: object
                    x-kubernetes-validations:
                    - message: 'identityId and identityTenantId cannot be empty: leave them out to use the defaults'
                      rule: self.provider != 'azure-workload' || ((!has(self.identityId) || self.identityId != '') && (!has(self.identityTenantId)
                        || self.identityTenantId != ''))
                    - message: identityAuthorityHost needs identityTenantId
                      rule: self.provider != 'azure-workload' || !has(self.identityAuthorityHost) || self.identityAuthorityHost
                        == '' || has(self.identityTenantId)
                    - message: roleArn cannot be set when identityOwner is workload
                      rule: self.provider != 'aws' || !has(self.roleArn) || self.roleArn == '' || !has(self.identityOwner)
                        || self.identityOwner != 'workload'
                    - message: externalID needs roleArn
                      rule: self.provider != 'aws' || !has(self.externalID) || self.externalID == '' || (has(self.roleArn)
                        && self.roleArn != '')
                  secrets:
                    description: The values to fetch.
                    items:
                      properties:
                        name:
                          description: The secret's name.
                          type: string
                        parameter:
                          description: The trigger parameter to set.
                          type: string
                        version:
                          description: Default the latest.
                          type: string
                      required:
                      - name
                      - parameter
                      type: object
                    minItems: 1
                    type: array
                  vaultUri:
                    description: The vault's URL.
                    type: string
                required:
                - secrets
                - vaultUri
                type: object
              boundServiceAccountToken:
                description: Parameters that hold a short-lived token of a service account.
                items:
                  properties:
                    parameter:
                      description: The trigger parameter to set.
                      type: string
                    serviceAccountName:
                      description: The service account that the token stands for.
                      type: string
                  required:
                  - parameter
                  - serviceAccountName
                  type: object
                type: array
              configMapTargetRef:
                description: Parameters from ConfigMaps.
                items:
                  properties:
                    key:
                      description: The key in it.
                      type: string
                    name:
                      description: The name of the Secret or ConfigMap.
                      type: string
                    parameter:
                      description: The trigger parameter to set.
                      type: string
                  required:
                  - key
                  - name
                  - parameter
                  type: object
                type: array
              env:
                description: Parameters from the workload's environment.
                items:
                  properties:
                    containerName:
                      description: The container that has it. Default the first.
                      type: string
                    name:
                      description: The environment variable.
                      type: string
                    parameter:
                      description: The trigger parameter to set.
                      type: string
                  required:
                  - name
                  - parameter
                  type: object
                type: array
              filePath:
                description: KEDA's file of parameters on the operator's disk, for the cluster kind only.
                type: string
              gcpSecretManager:
                description: Parameters from Google Cloud Secret Manager.
                properties:
                  credentials:
                    description: A service account to log in as.
                    properties:
                      clientSecret:
                        description: The service account's JSON key.
                        properties:
                          valueFrom:
                            description: Where the value is kept.
                            properties:
                              secretKeyRef:
                                description: A key of a Secret.
                                properties:
                                  key:
                                    description: The key in it.
                                    type: string
                                  name:
                                    description: The Secret's name.
                                    type: string
                                required:
                                - key
                                - name
                                type: object
                            required:
                            - secretKeyRef
                            type: object
                        required:
                        - valueFrom
                        type: object
                    required:
                    - clientSecret
                    type: object
                  podIdentity:
                    description: An identity to log in with, in place of credentials.
                    properties:
                      externalID:
                        description: 'AWS: the external ID that the role demands.'
                        type: string
                      identityAuthorityHost:
                        description: 'Azure: the authority that issues its tokens.'
                        type: string
                      identityId:
                        description: 'Azure: the client ID to act as, in place of Sluice''s own.'
                        type: string
                      identityOwner:
                        description: 'AWS: use the autoscaler''s own role (keda, the default) or that of the workload''s service
                          account.'
                        enum:
                        - keda
                        - workload
                        type: string
                      identityTenantId:
                        description: 'Azure: the tenant of that client.'
                        type: string
                      provider:
                        description: The cloud whose identity is used.
                        enum:
                        - none
                        - aws
                        - aws-eks
                        - azure-workload
                        - gcp
                        type: string
                      roleArn:
                        description: 'AWS: the role to assume.'
                        type: string
                    required:
                    - provider
                    type: object
                    x-kubernetes-validations:
                    - message: 'identityId and identityTenantId cannot be empty: leave them out to use the defaults'
                      rule: self.provider != 'azure-workload' || ((!has(self.identityId) || self.identityId != '') && (!has(self.identityTenantId)
                        || self.identityTenantId != ''))
                    - message: identityAuthorityHost needs identityTenantId
                      rule: self.provider != 'azure-workload' || !has(self.identityAuthorityHost) || self.identityAuthorityHost
                        == '' || has(self.identityTenantId)
                    - message: roleArn cannot be set when identityOwner is workload
                      rule: self.provider != 'aws' || !has(self.roleArn) || self.roleArn == '' || !has(self.identityOwner)
                        || self.identityOwner != 'workload'
                    - message: externalID needs roleArn
                      rule: self.provider != 'aws' || !has(self.externalID) || self.externalID == '' || (has(self.roleArn)
                        && self.roleArn != '')
                  secrets:
                    description: The values to fetch.
                    items:
                      properties:
                        id:
                          description: The secret's ID.
                          type: string
                        parameter:
                          description: The trigger parameter to set.
                          type: string
                        version:
                          description: Default latest.
                          type: string
                      required:
                      - id
                      - parameter
                      type: object
                    minItems: 1
                    type: array
                required:
                - secrets
                type: object
              hashiCorpVault:
                description: Parameters from HashiCorp Vault.
                properties:
                  address:
                    description: The server's URL.
                    type: string
                  authentication:
                    description: How to log in.
                    enum:
                    - token
                    - kubernetes
                    type: string
                  credential:
                    description: What to log in with.
                    properties:
                      serviceAccount:
                        description: The path of a service account's token file.
                        type: string
                      serviceAccountName:
                        description: The service account to log in as.
                        type: string
                      token:
                        description: A Vault token, in plain text.
                        type: string
                    type: object
                  mount:
                    description: The path at which the kubernetes login method is mounted.
                    type: string
                  namespace:
                    description: The Vault Enterprise namespace.
                    type: string
                  role:
                    description: The role for a kubernetes login.
                    type: string
                  secrets:
                    description: The values to fetch.
                    items:
                      properties:
                        key:
                          description: The key in it.
                          type: string
                        parameter:
                          description: The trigger parameter to set.
                          type: string
                        path:
                          description: The secret's path.
                          type: string
                        pkiData:
                          description: The certificate to ask for, when type is pki.
                          properties:
                            altNames:
                              description: Further host names or mail addresses, joined by commas.
                              type: string
                            commonName:
                              description: The subject's common name.
                              type: string
                            format:
                              description: The encoding, such as pem.
                              type: string
                            ipSans:
                              description: IP addresses, joined by commas.
                              type: string
                            otherSans:
                              description: Other alternative names, joined by commas.
                              type: string
                            ttl:
                              description: How long the certificate lasts.
                              type: string
                            uriSans:
                              description: URIs, joined by commas.
                              type: string
                          type: object
                        type:
                          description: 'The engine: key-value version 1 or 2, or a certificate to issue.'
                          enum:
                          - ''
                          - secret
                          - secretV2
                          - pki
                          type: string
                      required:
                      - key
                      - parameter
                      - path
                      type: object
                    minItems: 1
                    type: array
                required:
                - address
                - authentication
                - secrets
                type: object
              oauth2:
                description: An OAuth2 client whose tokens the trigger presents.
                properties:
                  clientId:
                    description: The client's ID.
                    minLength: 1
                    type: string
                  clientSecret:
                    description: The client's secret.
                    properties:
                      valueFrom:
                        description: Where the value is kept.
                        properties:
                          secretKeyRef:
                            description: A key of a Secret.
                            properties:
                              key:
                                description: The key in it.
                                type: string
                              name:
                                description: The Secret's name.
                                type: string
                            required:
                            - key
                            - name
                            type: object
                        required:
                        - secretKeyRef
                        type: object
                    required:
                    - valueFrom
                    type: object
                  scopes:
                    description: The scopes to ask for.
                    items:
                      type: string
                    type: array
                  tokenUrl:
                    description: The http or https address that issues tokens.
                    pattern: ^(?i)https?://[^/?#]
                    type: string
                  tokenUrlParams:
                    additionalProperties:
                      type: string
                    description: Further parameters of the token request.
                    type: object
                  type:
                    default: clientCredentials
                    description: The grant type.
                    enum:
                    - clientCredentials
                    type: string
                required:
                - clientId
                - tokenUrl
                - type
                type: object
              podIdentity:
                description: Use a cloud identity in place of stored credentials.
                properties:
                  externalID:
                    description: 'AWS: the external ID that the role demands.'
                    type: string
                  identityAuthorityHost:
                    description: 'Azure: the authority that issues its tokens.'
                    type: string
                  identityId:
                    description: 'Azure: the client ID to act as, in place of Sluice''s own.'
                    type: string
                  identityOwner:
                    description: 'AWS: use the autoscaler''s own role (keda, the default) or that of the workload''s service
                      account.'
                    enum:
                    - keda
                    - workload
                    type: string
                  identityTenantId:
                    description: 'Azure: the tenant of that client.'
                    type: string
                  provider:
                    description: The cloud whose identity is used.
                    enum:
                    - none
                    - aws
                    - aws-eks
                    - azure-workload
                    - gcp
                    type: string
                  roleArn:
                    description: 'AWS: the role to assume.'
                    type: string
                required:
                - provider
                type: object
                x-kubernetes-validations:
                - message: 'identityId and identityTenantId cannot be empty: leave them out to use the defaults'
                  rule: self.provider != 'azure-workload' || ((!has(self.identityId) || self.identityId != '') && (!has(self.identityTenantId)
                    || self.identityTenantId != ''))
                - message: identityAuthorityHost needs identityTenantId
                  rule: self.provider != 'azure-workload' || !has(self.identityAuthorityHost) || self.identityAuthorityHost
                    == '' || has(self.identityTenantId)
                - message: roleArn cannot be set when identityOwner is workload
                  rule: self.provider != 'aws' || !has(self.roleArn) || self.roleArn == '' || !has(self.identityOwner) ||
                    self.identityOwner != 'workload'
                - message: externalID needs roleArn
                  rule: self.provider != 'aws' || !has(self.externalID) || self.externalID == '' || (has(self.roleArn) &&
                    self.roleArn != '')
              secretTargetRef:
                description: Parameters from Secrets.
                items:
                  properties:
                    key:
                      description: The key in it.
                      type: string
                    name:
                      description: The name of the Secret or ConfigMap.
                      type: string
                    parameter:
                      description: The trigger parameter to set.
                      type: string
                  required:
                  - key
                  - name
                  - parameter
                  type: object
                type: array
            type: object
          status:
            description: What the autoscaler last saw and did.
            properties:
              scaledjobs:
                description: The ScaledJobs that use this, joined by commas.
                type: string
              scaledobjects:
                description: The ScaledObjects that use this, joined by commas.
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
